# Business with a flight, during which the centre of mass is put on its ballistic arc. docs/figures.md gives the format.
# `distance` is ahead, `height` is how far the centre of mass rises, and `climb` is how much higher the landing is.
jump: &jump
  verb: jumps
  given: {distance: 0.9 * legs, height: 0.26 * legs, climb: 0}
  derived: &air
    air: sqrt((height + max(climb, 0)) / 4.905) + sqrt((height + max(-climb, 0)) / 4.905)
    lands: 0.8 + air
    pace: clamp(distance / legs, -1, 1.5)
  flight_s: [0.8, lands]
  keys:
  - &crouches {at: 0.5, y: 0.05, pelvis.rise: -0.27, pelvis.bend: 36, spine.bend: 10, head.bend: -18, upper_arm.forward: -42, upper_arm.out: 12}
  - &springs {at: 0.8, y: -0.1 * legs - 0.12 * legs * pace, pelvis.rise: 0.035, pelvis.bend: 4 + 10 * pace, spine.bend: -3, head.bend: -6,
     foot.pitch: 42, upper_arm.forward: 85, forearm.bend: 45}
  - {at: 0.8 + 0.5 * air, foot.pin: 0, thigh.forward: 58, shin.bend: 82, foot.point: 22, toes.bend: 0, pelvis.bend: 12, spine.bend: 10,
     upper_arm.forward: 70, upper_arm.out: 30}
  - &lands {at: lands, foot.pin: 1, foot.y: -distance, foot.z: climb, z: climb, foot.pitch: 22, y: 0.14 * legs * pace - distance,
     pelvis.rise: -0.05, pelvis.bend: 12, spine.bend: 8, neck.bend: 0, upper_arm.forward: 35, upper_arm.out: 28, forearm.bend: 35}
  - &absorbs {at: lands + 0.2, foot.pitch: 0, y: 0.1 * legs - distance, pelvis.rise: -0.26, pelvis.bend: 32, spine.bend: 12, head.bend: -14,
     upper_arm.forward: 48, upper_arm.out: 18}
  - &recovers {at: lands + 0.8, rest: all, y: -distance, z: climb, foot.y: -distance, foot.z: climb}

leap:
  verb: leaps
  given: {distance: 2.3 * legs, height: 0.2 * legs, climb: 0}
  derived:  # a short leap has a short run at it, and one that goes backward has its legs the other way about
    <<: *air
    run: clamp(distance / 2.3, -0.6 * legs, legs)
    way: clamp(100 * distance, -1, 1)
  flight_s: [0.8, lands]
  keys:  # a stride onto the left foot, off it, and onto the right
  - {at: 0.12, pelvis.side: -0.02}
  - {at: 0.3, passing: true, left_foot.z: 0.07}
  - {at: 0.48, y: -0.24 * run, pelvis.side: 0, pelvis.rise: -0.12, pelvis.bend: 16, left_foot.y: -0.5 * run, right_foot.pitch: 35,
     left_upper_arm.forward: -35, right_upper_arm.forward: 35, forearm.bend: 55}
  - {at: 0.64, y: -0.52 * run, pelvis.rise: -0.14, right_foot.y: -0.35 * run, right_foot.z: 0.2, right_foot.pitch: 55, right_foot.load: 0,
     upper_arm.forward: 0}
  - {at: 0.8, y: -0.82 * run, pelvis.rise: 0.03, pelvis.bend: 8, left_foot.pitch: 50, right_foot.y: -1.12 * run, right_foot.z: 0.42, right_foot.pitch: 25,
     left_upper_arm.forward: 65, right_upper_arm.forward: -35}
  - {at: 0.8 + 0.5 * air, foot.pin: 0, right_thigh.forward: 22 + 56 * way, right_shin.bend: 32 - 10 * way,
     left_thigh.forward: 22 - 56 * way, left_shin.bend: 32 + 10 * way,
     foot.point: 30, toes.bend: 0, pelvis.bend: 16, spine.bend: -12, left_upper_arm.forward: 95, right_upper_arm.forward: -30,
     right_upper_arm.out: 55, forearm.bend: 20}
  - {at: lands, foot.pin: 1, y: 0.3 * run - distance, z: climb, pelvis.rise: -0.03, pelvis.bend: 10, spine.bend: 0,
     right_foot.y: -distance, right_foot.z: climb, right_foot.pitch: 12, right_foot.load: 1, left_foot.y: 0.8 * run - distance,
     left_foot.z: climb + 0.3 * legs, left_foot.pitch: 70, left_foot.load: 0, left_upper_arm.forward: 50, upper_arm.out: 30}
  - {at: lands + 0.2, y: 0.07 * legs - distance, pelvis.rise: -0.19, pelvis.bend: 26, head.bend: -12, right_foot.pitch: 0,
     left_foot.y: 0.25 * run - distance, left_foot.z: climb + 0.14 * legs, left_foot.pitch: 40, upper_arm.forward: 25}
  - {at: lands + 0.45, y: 0.02 * legs - distance, pelvis.rise: -0.1, pelvis.bend: 16, left_foot.y: -distance, left_foot.z: climb,
     left_foot.pitch: 0, left_foot.load: 1, upper_arm.out: 16}
  - {<<: *recovers, at: lands + 0.9}

front flip:
  <<: *jump
  verb: does a front flip
  given: {distance: 1.0 * legs, height: 0.7 * legs, climb: 0}
  keys:
  - *crouches
  - {<<: *springs, pelvis.bend: 22, spine.bend: 12, upper_arm.forward: 120}
  - &tucks {at: 0.8 + 0.25 * air, foot.pin: 0, pelvis.bend: 88, spine.bend: 55, neck.bend: 18, head.bend: 10, thigh.forward: 112, thigh.out: 8,
     shin.bend: 130, foot.point: 35, toes.bend: 0, upper_arm.forward: 52, upper_arm.out: 18, forearm.bend: 55}
  - {at: 0.8 + 0.5 * air, pelvis.bend: 200}
  - {at: 0.8 + 0.72 * air, pelvis.bend: 300, thigh.forward: 95, shin.bend: 110}
  - {<<: *lands, pelvis.bend: 366}
  - *absorbs
  - *recovers

front layout:
  <<: *jump
  verb: does a front layout
  given: {distance: 1.3 * legs, height: 0.9 * legs, climb: 0}
  keys:
  - *crouches
  - {<<: *springs, pelvis.bend: 26, upper_arm.forward: 125}
  - {at: 0.8 + 0.25 * air, foot.pin: 0, pelvis.bend: 105, spine.bend: -8, thigh.forward: -6, shin.bend: 8, foot.point: 45, toes.bend: 0,
     upper_arm.forward: 30, upper_arm.out: 70, forearm.bend: 10}
  - {at: 0.8 + 0.5 * air, pelvis.bend: 192, upper_arm.forward: 0, upper_arm.out: 45}
  - {at: 0.8 + 0.75 * air, pelvis.bend: 280}
  - {<<: *lands, pelvis.bend: 364}
  - *absorbs
  - *recovers

back flip:
  <<: *jump
  verb: does a back flip
  given: {distance: -0.35 * legs, height: 0.7 * legs, climb: 0}
  keys:
  - *crouches
  - {<<: *springs, y: -0.02, pelvis.bend: -12, spine.bend: -16, head.bend: -14, upper_arm.forward: 130, forearm.bend: 20}
  - {<<: *tucks, pelvis.bend: -100, spine.bend: 35, neck.bend: 0, head.bend: -10}
  - {at: 0.8 + 0.5 * air, pelvis.bend: -205}
  - {at: 0.8 + 0.74 * air, pelvis.bend: -290, thigh.forward: 90, shin.bend: 95}
  - {<<: *lands, pelvis.bend: -335, y: 0.03 * legs - distance}
  - *absorbs
  - *recovers
