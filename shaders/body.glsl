// One visible body.
layout(location = 0) in vec4 place;  // direction from the eye, and radius over range
layout(location = 1) in vec4 turn;
layout(location = 2) in float range;
layout(location = 3) in vec4 paint;  // sRGB, and the number of its rock over 255

float rockNumber() { return floor(paint.a * 255.0 + 0.5); }
