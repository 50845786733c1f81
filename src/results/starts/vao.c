enum { POSITION, COLOR };

static const char *vertex_source =
    "attribute vec3 position, color;\n"
    "uniform vec3 translation;\n"
    "uniform mat4 camera;\n"
    "varying vec3 shade;\n"
    "void main() {\n"
    "    gl_Position = camera * vec4(position + translation, 1.0);\n"
    "    shade = color;\n"
    "}\n";

static GLuint program, vertex_array;
static GLint camera_location, translation_location;

/* The vertex array object remembers the pointers and the index buffer. */
void set_up(const Scene *scene) {
    GLsizeiptr bytes = scene->vertex_count * 3 * sizeof(GLfloat);

    program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER, vertex_source);
    add_shader(program, GL_FRAGMENT_SHADER, fragment_source);
    glBindAttribLocation(program, POSITION, "position");
    glBindAttribLocation(program, COLOR, "color");
    glLinkProgram(program);
    camera_location = glGetUniformLocation(program, "camera");
    translation_location = glGetUniformLocation(program, "translation");

    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);

    make_buffer(GL_ARRAY_BUFFER, scene->positions, bytes);
    glVertexAttribPointer(POSITION, 3, GL_FLOAT, GL_FALSE, 0, 0);
    glEnableVertexAttribArray(POSITION);

    make_buffer(GL_ARRAY_BUFFER, scene->colors, bytes);
    glVertexAttribPointer(COLOR, 3, GL_FLOAT, GL_FALSE, 0, 0);
    glEnableVertexAttribArray(COLOR);

    make_buffer(GL_ELEMENT_ARRAY_BUFFER, scene->indices, scene->index_count * sizeof(GLuint));
}

/* Moves and draws each object. */
void draw_frame(const Scene *scene) {
    glUseProgram(program);
    glUniformMatrix4fv(camera_location, 1, GL_FALSE, scene->camera);
    glBindVertexArray(vertex_array);
    for (int i = 0; i < scene->object_count; i++) {
        glUniform3fv(translation_location, 1, scene->translations[i]);
        glDrawElements(GL_TRIANGLES, scene->index_count, GL_UNSIGNED_INT, 0);
    }
}
