IN vec3 shade;
#ifdef TEXTURED
IN vec2 texel;
uniform sampler2D pattern;
#endif
#ifdef OUTLINED
uniform vec3 ink;
uniform float inked; // 1 while the edges are drawn
#endif

void main() {
    vec3 result = shade;
#ifdef TEXTURED
    result *= SAMPLE(pattern, texel).rgb;
#endif
#ifdef OUTLINED
    result = mix(result, ink, inked);
#endif
    PIXEL = vec4(result, 1.0);
}
