// A sprite is a small body painted on one point. Its own space faces the eye and has the body's radius as unit.

// sprite places the point for a body that reaches so many radii. It gives the centre and the radius in pixels,
// the matrix from pixels to sprite space (xx, yy, xy), and the turn from sprite space to view space.
void sprite(float reach, out vec3 disc, out vec3 squeeze, out vec4 facing) {
    // Perspective stretches a ball away from the middle of the screen.
    float cosine = -place.z, radius = max(place.w * focal / cosine, 0.5);
    disc = vec3(pixelOf(place.xyz), radius);
    squeeze = (vec3(1.0, 1.0, 0.0) - place.xyx * place.xyy / (1.0 + cosine)) / radius;
    facing = normalize(vec4(place.y, -place.x, 0.0, 1.0 + cosine));
    vec2 slant = place.xy / cosine;
    gl_PointSize = 2.0 * reach * radius * sqrt(1.0 + max(slant.x * slant.x, slant.y * slant.y)) + 0.8;
    gl_Position = projected(place.xyz, depthAt(range));
}
