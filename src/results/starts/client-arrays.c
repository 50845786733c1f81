/* Tells GL where the arrays are. They stay in the program's own memory. */
void set_up(const Scene *scene) {
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glVertexPointer(3, GL_FLOAT, 0, scene->positions);
    glColorPointer(3, GL_FLOAT, 0, scene->colors);
}

/* GL reads the arrays again in each draw. */
void draw_frame(const Scene *scene) {
    for (int i = 0; i < scene->object_count; i++) {
        glUniform3fv(scene->translation_location, 1, scene->translations[i]);
        glDrawElements(GL_TRIANGLES, scene->index_count, GL_UNSIGNED_INT, scene->indices);
    }
}
