// Stage points through the real lens into the part of the picture being drawn. Mirrors Lens.project.
// Rows count from the top of the picture, so the framebuffer reads back the right way up.
layout(std140) uniform Camera {
    mat4 camera_from_stage;
    vec4 clip_from_ray;  // scale (xy) and offset (zw) from the bent ray to clip space
    vec4 k1_k2_p1_p2;
    vec4 k3_k4_k5_k6;
    vec4 reach_near;     // Lens.reach squared, and the near plane in metres
    vec4 eye;
};

vec4 to_clip(vec3 on_stage) {
    vec3 point = (camera_from_stage * vec4(on_stage, 1.0)).xyz;
    float depth = max(point.z, 1e-6);
    vec2 ray = point.xy / depth;
    float squared = dot(ray, ray);
    float held = min(1.0, reach_near.x / max(squared, 1e-12));
    float s = squared * held;
    float radial = (1.0 + s * (k1_k2_p1_p2.x + s * (k1_k2_p1_p2.y + s * k3_k4_k5_k6.x)))
                 / (1.0 + s * (k3_k4_k5_k6.y + s * (k3_k4_k5_k6.z + s * k3_k4_k5_k6.w)));
    vec2 tangential = 2.0 * k1_k2_p1_p2.zw * ray.x * ray.y + k1_k2_p1_p2.wz * (squared + 2.0 * ray * ray);
    vec2 bent = point.xy * radial + tangential * held * depth;
    return vec4(bent * clip_from_ray.xy + clip_from_ray.zw * point.z, point.z - 2.0 * reach_near.y, point.z);
}
