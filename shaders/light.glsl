// The lights go with the camera, so that no view is of the night side. Colours are squared, to be about linear.
const vec3 toSun = vec3(-0.640, 0.560, 0.526);
const vec3 toFill = vec3(0.820, -0.420, -0.389);
const vec3 sunlight = vec3(1.85, 1.70, 1.48);
const vec3 filllight = vec3(0.13, 0.22, 0.42);
const vec3 starlight = vec3(0.030, 0.036, 0.052);

vec3 matte(vec3 color, float sun, float fill) {
    return sqrt(color * (sunlight * max(sun, 0.0) + filllight * max(fill, 0.0) + starlight));
}

// glossy shades a smooth ball. Its highlight widens by blur, as the ball shrinks to a few pixels.
vec3 glossy(vec3 color, vec3 normal, vec3 halfway, float blur) {
    float sun = max(dot(normal, toSun) * 0.85 + 0.15, 0.0);
    float glint = max(1.0 - (1.0 - dot(normal, halfway)) * mix(14.0, 4.0, blur), 0.0);
    glint *= glint;
    glint *= glint * mix(0.75, 0.3, blur) * max(color.r, max(color.g, color.b));
    return sqrt(color * (0.6 * sunlight * sun * sun + filllight * max(dot(normal, toFill), 0.0) + 2.0 * starlight) + glint);
}
