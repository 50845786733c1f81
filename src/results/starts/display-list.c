static GLuint list;

/* Records the mesh's calls once. */
void set_up(const Scene *scene) {
    list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < scene->index_count; i++) {
        GLuint vertex = scene->indices[i];
        glColor3fv(scene->colors[vertex]);
        glVertex3fv(scene->positions[vertex]);
    }
    glEnd();
    glEndList();
}

/* Plays them again for each object. */
void draw_frame(const Scene *scene) {
    for (int i = 0; i < scene->object_count; i++) {
        glUniform3fv(scene->translation_location, 1, scene->translations[i]);
        glCallList(list);
    }
}
