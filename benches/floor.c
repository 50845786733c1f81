/* The floor for cuberace's own overhead: the classic paths as the plain C of a textbook.
 *
 * benches/against-floor builds this as a library, and floor.rs calls it in cuberace's own context.
 * So the data, the shader, the uniforms and all other state are the same on both sides.
 */
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <stddef.h>
#include <time.h>
#include <valgrind/callgrind.h>

typedef struct {
    GLfloat color[3], position[3];
} Vertex;

typedef enum { IMMEDIATE, DISPLAY_LIST, CLIENT_ARRAYS, VBO } Path;

typedef struct {
    Path path;
    const Vertex *vertices;
    const void *indices; /* 32 bits for the first two paths */
    const GLfloat (*translations)[3];
    GLsizei vertex_bytes, index_bytes, index_count;
    GLenum index_type;
    GLsizei objects; /* 0 if the scene is merged */
} Scene;

static Scene scene;
static GLint translation;
static GLuint list, buffers[2];

static void send_vertices(void) {
    const Vertex *vertices = scene.vertices;
    const GLuint *index = scene.indices, *end = index + scene.index_count;
    glBegin(GL_TRIANGLES);
    for (; index != end; index++) {
        const Vertex *vertex = &vertices[*index];
        glColor3fv(vertex->color);
        glVertex3fv(vertex->position);
    }
    glEnd();
}

/* Makes `draw` once for a merged scene, and otherwise once for each object. */
#define DRAW_SCENE(draw)                                             \
    do {                                                             \
        const Scene s = scene;                                       \
        const GLint location = translation;                          \
        if (s.objects == 0) draw;                                    \
        for (GLsizei object = 0; object < s.objects; object++) {     \
            glUniform3fv(location, 1, s.translations[object]);       \
            draw;                                                    \
        }                                                            \
    } while (0)

static void draw_arrays(const char *vertices, const void *indices) {
    glEnableClientState(GL_COLOR_ARRAY);
    glEnableClientState(GL_VERTEX_ARRAY);
    glColorPointer(3, GL_FLOAT, sizeof(Vertex), vertices + offsetof(Vertex, color));
    glVertexPointer(3, GL_FLOAT, sizeof(Vertex), vertices + offsetof(Vertex, position));
    DRAW_SCENE(glDrawElements(GL_TRIANGLES, s.index_count, s.index_type, indices));
    glDisableClientState(GL_COLOR_ARRAY);
    glDisableClientState(GL_VERTEX_ARRAY);
}

static void bind_buffers(GLuint vertices, GLuint indices) {
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
}

/* cuberace's program must be in use. */
void floor_set_up(const Scene *given) {
    scene = *given;
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    translation = glGetUniformLocation(program, "translation");
    if (scene.path == DISPLAY_LIST) {
        list = glGenLists(1);
        glNewList(list, GL_COMPILE);
        send_vertices();
        glEndList();
    } else if (scene.path == VBO) {
        glGenBuffers(2, buffers);
        bind_buffers(buffers[0], buffers[1]);
        glBufferData(GL_ARRAY_BUFFER, scene.vertex_bytes, scene.vertices, GL_STATIC_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, scene.index_bytes, scene.indices, GL_STATIC_DRAW);
        bind_buffers(0, 0);
    }
}

void floor_frame(void) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    switch (scene.path) {
    case IMMEDIATE:
        DRAW_SCENE(send_vertices());
        break;
    case DISPLAY_LIST:
        DRAW_SCENE(glCallList(list));
        break;
    case CLIENT_ARRAYS:
        draw_arrays((const char *)scene.vertices, scene.indices);
        break;
    case VBO:
        bind_buffers(buffers[0], buffers[1]);
        draw_arrays(NULL, NULL);
        bind_buffers(0, 0);
        break;
    }
    glFlush();
}

void floor_tear_down(void) {
    if (scene.path == DISPLAY_LIST) glDeleteLists(list, 1);
    if (scene.path == VBO) glDeleteBuffers(2, buffers);
}

/* The processor time of all threads, the driver's included. */
double floor_cpu_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

/* Under callgrind, the instructions between these two go to the next numbered file. */
void floor_start_counting(void) {
    CALLGRIND_START_INSTRUMENTATION;
    CALLGRIND_ZERO_STATS;
}

void floor_stop_counting(void) {
    CALLGRIND_DUMP_STATS;
    CALLGRIND_STOP_INSTRUMENTATION;
}
