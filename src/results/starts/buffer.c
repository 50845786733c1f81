/* Makes a buffer, fills it, and leaves it bound. */
static GLuint make_buffer(GLenum target, const void *data, GLsizeiptr bytes) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, bytes, data, GL_STATIC_DRAW);
    return buffer;
}
