/* Immediate mode keeps nothing, so there is nothing to set up. */
void set_up(const Scene *scene) {
}

/* Two calls for each vertex, in every frame. */
void draw_frame(const Scene *scene) {
    for (int object = 0; object < scene->object_count; object++) {
        glUniform3fv(scene->translation_location, 1, scene->translations[object]);
        glBegin(GL_TRIANGLES);
        for (int i = 0; i < scene->index_count; i++) {
            GLuint vertex = scene->indices[i];
            glColor3fv(scene->colors[vertex]);
            glVertex3fv(scene->positions[vertex]);
        }
        glEnd();
    }
}
