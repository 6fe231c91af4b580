// One visible body.
layout(location = 0) in vec4 place;  // direction from the eye, and radius over range
layout(location = 1) in vec4 turn;
layout(location = 2) in float range;
layout(location = 3) in vec4 paint;  // sRGB, and the number of its rock over 255

// The farther a body, the dimmer and bluer: with no air or ground, that is what tells depth.
vec3 hazed() {
    float far = smoothstep(-0.75, 0.95, log2(range));
    return paint.rgb * paint.rgb * mix(vec3(1.0), vec3(0.13, 0.17, 0.27), far);
}

float rockNumber() { return floor(paint.a * 255.0 + 0.5); }
