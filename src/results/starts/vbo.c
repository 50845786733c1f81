/* Hands the mesh to GL once. With a buffer bound, a pointer is an offset into it. */
void set_up(const Scene *scene) {
    GLsizeiptr bytes = scene->vertex_count * 3 * sizeof(GLfloat);

    make_buffer(GL_ARRAY_BUFFER, scene->positions, bytes);
    glVertexPointer(3, GL_FLOAT, 0, 0);
    glEnableClientState(GL_VERTEX_ARRAY);

    make_buffer(GL_ARRAY_BUFFER, scene->colors, bytes);
    glColorPointer(3, GL_FLOAT, 0, 0);
    glEnableClientState(GL_COLOR_ARRAY);

    make_buffer(GL_ELEMENT_ARRAY_BUFFER, scene->indices, scene->index_count * sizeof(GLuint));
}

/* Moves and draws each object. */
void draw_frame(const Scene *scene) {
    for (int i = 0; i < scene->object_count; i++) {
        glUniform3fv(scene->translation_location, 1, scene->translations[i]);
        glDrawElements(GL_TRIANGLES, scene->index_count, GL_UNSIGNED_INT, 0);
    }
}
