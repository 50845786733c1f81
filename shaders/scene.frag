IN vec3 shade;
#ifdef TEXTURED
IN vec2 texel;
uniform sampler2D pattern;
#endif
#ifdef OUTLINED
uniform vec3 edge_color;
uniform float drawing_edges; // 1 for the edges, 0 for the faces
#endif

void main() {
    vec3 result = shade;
#ifdef TEXTURED
    result *= SAMPLE(pattern, texel).rgb;
#endif
#ifdef OUTLINED
    result = mix(result, edge_color, drawing_edges);
#endif
    PIXEL = vec4(result, 1.0);
}
