/* A libEGL.so.1 that passes on to the real one, and takes away what another system lacks.
 * glutin asks eglGetProcAddress for whatever a library does not export, so one export is enough. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPENGL_API = 0x30A2, OPENGL_ES_API = 0x30A0, GL_EXTENSIONS = 0x1F03 };

static void *real(const char *name) {
    void *library = dlopen(getenv("REAL_EGL"), RTLD_NOW);
    void *(*look_up)(const char *) = dlsym(library, "eglGetProcAddress");
    return look_up(name);
}

#define REAL(name, stand_in) ((__typeof__(&stand_in))real(name))

#ifdef ANDROID /* ES alone, no list of devices, and no context without a surface. */
static const unsigned MISSING_API = OPENGL_API;

static const char *query_string(void *display, int name) {
    return display ? REAL("eglQueryString", query_string)(display, name) : "";
}

static unsigned make_current(void *display, void *draw, void *read, void *context) {
    if (context && !draw) abort();
    return REAL("eglMakeCurrent", make_current)(display, draw, read, context);
}

static void *stand_in(const char *name) {
    if (!strcmp(name, "eglQueryString")) return query_string;
    if (!strcmp(name, "eglMakeCurrent")) return make_current;
    return real(name);
}

#else /* macOS: no ES, Apple's list of extensions, and the end of the program for any other call. */
static const unsigned MISSING_API = OPENGL_ES_API;

static const char *get_string(unsigned name) {
    return name == GL_EXTENSIONS ? APPLE_EXTENSIONS : REAL("glGetString", get_string)(name);
}

static void not_on_a_mac(void) {
    fputs("A function was called that Apple's OpenGL 2.1 lacks; a debugger shows which.\n", stderr);
    abort();
}

static void *stand_in(const char *name) {
    char word[128];
    snprintf(word, sizeof word, " %s ", name);
    if (!strncmp(name, "gl", 2) && !strstr(APPLE_FUNCTIONS, word)) return not_on_a_mac;
    if (!strcmp(name, "glGetString")) return get_string;
    /* Mesa has Apple's vertex array objects under the later names only. */
    char *suffix = strstr(word, "APPLE ");
    if (!suffix || !strstr(name, "VertexArray")) return real(name);
    *suffix = 0;
    return real(word + 1);
}
#endif

/* Asking for an API that does not exist makes the real library report the error. */
static unsigned bind_api(unsigned api) {
    return REAL("eglBindAPI", bind_api)(api == MISSING_API ? 0 : api);
}

void *eglGetProcAddress(const char *name) {
    return strcmp(name, "eglBindAPI") ? stand_in(name) : bind_api;
}
