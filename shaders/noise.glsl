vec4 scrambled(uvec4 n) {
    n = (n ^ (n >> 15u)) * 0x2c1b3c6du;
    n = (n ^ (n >> 12u)) * 0x297a2d39u;
    return vec4(n >> 16u) / 32767.5 - 1.0;
}

// noise varies smoothly between -1 and 1, over lengths of about 1.
float noise(vec3 p) {
    // The lattice is tilted, or its rows would show.
    p = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6) * p + 1024.0;
    uvec3 cell = uvec3(p);
    vec3 t = smoothstep(0.0, 1.0, fract(p));
    uvec4 face = (cell.x + uvec4(0, 1, 0, 1)) * 7919u + (cell.y + uvec4(0, 0, 1, 1)) * 104729u + cell.z * 15485863u;
    vec4 square = mix(scrambled(face), scrambled(face + 15485863u), t.z);
    vec2 edge = mix(square.xy, square.zw, t.y);
    return mix(edge.x, edge.y, t.x);
}
