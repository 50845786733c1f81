enum { POSITION, COLOR, TRANSLATION };

static const char *vertex_source =
    "attribute vec3 position, color, translation;\n"
    "uniform mat4 camera;\n"
    "varying vec3 shade;\n"
    "void main() {\n"
    "    gl_Position = camera * vec4(position + translation, 1.0);\n"
    "    shade = color;\n"
    "}\n";

static GLuint program;
static GLint camera_location;

/* Puts three floats for each of `count` things in a buffer, for one attribute. */
static void make_attribute(GLuint slot, const void *data, int count) {
    make_buffer(GL_ARRAY_BUFFER, data, count * 3 * sizeof(GLfloat));
    glVertexAttribPointer(slot, 3, GL_FLOAT, GL_FALSE, 0, 0);
    glEnableVertexAttribArray(slot);
}

void set_up(const Scene *scene) {
    program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER, vertex_source);
    add_shader(program, GL_FRAGMENT_SHADER, fragment_source);
    glBindAttribLocation(program, POSITION, "position");
    glBindAttribLocation(program, COLOR, "color");
    glBindAttribLocation(program, TRANSLATION, "translation");
    glLinkProgram(program);
    camera_location = glGetUniformLocation(program, "camera");

    make_attribute(POSITION, scene->positions, scene->vertex_count);
    make_attribute(COLOR, scene->colors, scene->vertex_count);
    make_attribute(TRANSLATION, scene->translations, scene->object_count);
    /* The next translation is read for each instance, not for each vertex. */
    glVertexAttribDivisor(TRANSLATION, 1);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, scene->indices, scene->index_count * sizeof(GLuint));
}

/* One draw for all the objects. */
void draw_frame(const Scene *scene) {
    glUseProgram(program);
    glUniformMatrix4fv(camera_location, 1, GL_FALSE, scene->camera);
    glDrawElementsInstanced(GL_TRIANGLES, scene->index_count, GL_UNSIGNED_INT, 0,
                            scene->object_count);
}
