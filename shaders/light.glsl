// The lights go with the camera, so that no view is of the night side. They are given in sRGB and simply added:
// a root for each channel of each pixel would cost more than it shows. The software rasteriser repeats them.
const vec3 toSun = vec3(-0.680, 0.560, 0.473);
const vec3 toFill = vec3(0.820, -0.420, -0.389);
const vec3 sunlight = vec3(1.22, 1.13, 1.00);
const vec3 filllight = vec3(0.13, 0.22, 0.38);
const vec3 starlight = vec3(0.135, 0.150, 0.190);

vec3 matte(vec3 color, float sun, float fill) {
    sun = max(sun, 0.0);
    return color * (sunlight * (sun * (1.65 - 0.7 * sun)) + filllight * max(fill, 0.0) + starlight);
}

// glossy shades a smooth ball. Its highlight widens by blur, as the ball shrinks to a few pixels.
vec3 glossy(vec3 color, vec3 normal, vec3 halfway, float blur) {
    float glint = max(1.0 - (1.0 - dot(normal, halfway)) * mix(14.0, 4.0, blur), 0.0);
    glint *= glint;
    glint *= glint * mix(0.5, 0.2, blur) * max(color.r, max(color.g, color.b));
    float sun = 0.5 + 0.5 * dot(normal, toSun);
    return color * (sunlight * (0.76 * sun * sun) + filllight * max(dot(normal, toFill), 0.0) + 1.3 * starlight) + glint;
}
