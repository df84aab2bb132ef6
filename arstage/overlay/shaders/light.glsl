// A soft key light from above the front of house, and light from all round that is weaker from below.
const vec3 KEY = vec3(-0.39, -0.55, 0.74);

// The factor for an sRGB colour: the square root stands in for the sRGB curve.
float light_on(vec3 normal, vec3 toward_eye) {
    float key = max((dot(normal, KEY) + 0.1) / 1.1, 0.0);
    float around = 0.17 + 0.09 * normal.z + 0.18 * max(dot(normal, toward_eye), 0.0);
    return sqrt(around + 0.68 * key);
}
