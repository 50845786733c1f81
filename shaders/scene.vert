// Every path draws with this program. src/measure/harness/program.rs sets the version and the switches.

#ifdef IN_AND_OUT
#define IN in
#define OUT out
#else
#define IN attribute
#define OUT varying
#endif
// Without this, two variants of the shader may put one vertex on different pixels.
#ifdef INVARIANT
invariant gl_Position;
#endif
#ifdef BUILT_IN_ATTRIBUTES
#define position gl_Vertex.xyz
#define color gl_Color.rgb
#define normal gl_Normal
#define texcoord gl_MultiTexCoord0.xy
#else
IN vec3 position;
IN vec3 color;
#ifdef LIT
IN vec3 normal;
#endif
#ifdef TEXTURED
IN vec2 texcoord;
#endif
#endif
#ifdef INSTANCED
IN vec3 translation;
#else
uniform vec3 translation;
#endif
#ifdef VIEW_BLOCK
layout(std140) uniform View { mat4 camera; vec4 light; };
#else
uniform mat4 camera;
#ifdef LIT
uniform vec4 light;
#endif
#endif
OUT vec3 shade;
#ifdef TEXTURED
OUT vec2 texel;
#endif

void main() {
    gl_Position = camera * vec4(position + translation, 1.0);
    shade = color;
#ifdef LIT
    shade *= AMBIENT + (1.0 - AMBIENT) * max(dot(normal, light.xyz), 0.0);
#endif
#ifdef TEXTURED
    texel = texcoord;
#endif
#ifdef POINT_SIZE
    gl_PointSize = POINT_SIZE;
#endif
}
