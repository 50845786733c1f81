// The main function for an exported program, in place of its window: its frames in a long loop,
// with nothing between them. `benches/plain-loops` puts the two together.
// It prints the milliseconds of a frame, and the renderer.
#include <epoxy/egl.h>
#include <time.h>

enum { LOOP_WIDTH = 1280, LOOP_HEIGHT = 720 };

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

// The first of EGL's devices, which is a GPU if there is one.
static int open_context(void) {
    EGLDeviceEXT device;
    EGLint found = 0;
    if (!eglQueryDevicesEXT(1, &device, &found) || !found) return 0;
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return 0;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static void attach(GLenum attachment, GLenum format) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, LOOP_WIDTH, LOOP_HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static double seconds_for(long frames) {
    double start = seconds_now();
    while (frames--) draw_frame();
    glFinish();
    return seconds_now() - start;
}

int main(void) {
    if (!open_context()) {
        fputs("EGL gives no OpenGL context.\n", stderr);
        return 1;
    }
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    glViewport(0, 0, LOOP_WIDTH, LOOP_HEIGHT);
    make_scene();
    set_up();
    set_camera();

    // Finding a long enough loop also warms the GPU up.
    long frames = 8;
    while (seconds_for(frames) < 0.25) frames *= 2;
    double seconds = seconds_for(2 * frames);
    check_errors("the loop");
    printf("%.6f %s\n", 1e3 * seconds / (2 * frames), glGetString(GL_RENDERER));
}
