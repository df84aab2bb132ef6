# Business that ends off the feet, and the ways back. docs/figures.md gives the format.
sit:
  verb: sits
  posture: sit
  undo: rise
  given: {seat: 0.45, back: 0.39 * legs}  # the seat's height, and how far behind the heels the hips come down
  derived:
    seated: seat + 0.02 * size + 0.112 * flesh - hips
    dangle: max(seat + 0.02 * flesh - shin - ankle, 0)
    knees: max(shin + ankle - seat - 0.06 * size, 0)  # how far they are above the hips
  keys:
  - {at: 0.35, y: 0.05, pelvis.rise: "min(seated, 0) * 0.1", pelvis.bend: 10, spine.bend: 5, head.bend: 4, forearm.bend: 24}
  - {at: 0.95, y: 0.62 * back, pelvis.rise: 0.72 * seated, pelvis.bend: 32, spine.bend: 14, neck.bend: -8, head.bend: -12,
     hand.to: [0.17, -0.1, hips + 0.6 * seated - 0.1 * size], hand.bend: -25, forearm.twist: -60,
     foot.load: "1 - min(40 * dangle, 1)"}
  - {at: 1.45, y: back, pelvis.rise: seated, pelvis.bend: 12, spine.bend: 16, neck.bend: -4, head.bend: -8, foot.z: dangle,
     foot.pitch: "min(150 * dangle, 15)", hand.to: [0.13, back - 0.33 * size, seat + 0.17 * size + 0.7 * knees]}
  - {at: 2.05, pelvis.bend: -10, spine.bend: 10, neck.bend: 2, head.bend: 0, foot.knee: -4, hand.bend: -8, forearm.twist: -72,
     fingers.curl: 22, index.curl: 15, hand.to: [0.11, back - 0.27 * size, seat + 0.18 * flesh + 0.6 * knees]}

rise:
  follows: sit
  keys:
  - {at: 0.5, pelvis.bend: 26, spine.bend: 18, neck.bend: -8, head.bend: -10, hand.bend: -30,
     hand.to: [0.13, back - 0.35 * size, seat + 0.17 * size + 0.75 * knees]}
  - {at: 0.95, y: 0.5 * back, pelvis.rise: 0.62 * seated, pelvis.bend: 34, spine.bend: 10, foot.z: 0, foot.pitch: 0,
     hand.to: [0.18, -0.12, hips + 0.5 * seated - 0.1 * size]}
  - {at: 1.6, rest: all}

kneel:
  verb: kneels
  posture: kneel
  undo: rise from kneeling
  keys:
  - {at: 0.2, pelvis.side: -0.04}
  - {at: 0.42, passing: true, left_foot.z: 0.04}
  - {at: 0.65, y: -0.09, left_foot.y: -0.3, pelvis.side: 0.02, pelvis.rise: -0.03, pelvis.bend: 5, head.bend: 6}
  - {at: 0.9, passing: true, right_foot.z: 0.05}
  - {at: 1.15, y: -0.02, right_foot.y: 0.97 * shin + 0.1 * legs, right_foot.heading: -2, right_foot.pitch: 52,
     pelvis.side: 0.03, pelvis.rise: -0.2, pelvis.bend: 14, upper_arm.forward: 14, upper_arm.out: 12}
  - {at: 1.8, y: 0, right_foot.pitch: 78, pelvis.side: 0, pelvis.rise: 0.095 * size + 0.98 * thigh - hips, pelvis.bend: 9,
     spine.bend: 8, right_upper_arm.forward: 6, left_forearm.twist: -70,
     left_hand.to: [0.1, -0.33, shin + ankle + 0.09 * size]}
  - {at: 2.2, pelvis.bend: 3, spine.bend: 3, head.bend: -2, right_upper_arm.out: 9,
     left_hand.to: [0.1, -0.3, shin + ankle + 0.09 * size]}

rise from kneeling: {reverses: kneel}

lie:
  verb: lies down
  posture: lie
  undo: get up
  derived: {flat: 0.115 * depth - hips}
  keys:
  - {at: 0.9, y: 0.14, pelvis.rise: -0.46, pelvis.bend: 34, spine.bend: 22, head.bend: -14, foot.knee: 8,
     upper_arm.forward: 50, forearm.bend: 30}
  - {at: 1.5, y: 0.3, pelvis.rise: -0.68, pelvis.bend: 0, spine.bend: 24, head.bend: -4, hand.bend: -60, forearm.twist: -50,
     fingers.curl: 8, index.curl: 8, hand.to: [0.29, 0.36, 0.16]}
  - {at: 2.0, y: 0.48, pelvis.rise: flat + 0.02 * size, pelvis.bend: -42, spine.bend: 30, neck.bend: 8, foot.load: 0,
     hand.to: [0.28, 0.72, 0.04]}
  - {at: 2.4, passing: true, foot.z: 0.025}
  - {at: 2.7, pelvis.rise: flat, pelvis.bend: -70, spine.bend: 20, neck.bend: 18, head.bend: 6, foot.pitch: -45, foot.knee: 0,
     foot.y: 0.42 * legs - thigh - shin, hand.bend: -10, hand.elbow: 15, hand.to: [0.28, 0.55, 0.04]}
  - {at: 3.4, rest: arms, pelvis.bend: -89, spine.bend: 0, neck.bend: 0, head.bend: -2, foot.pitch: -62,
     foot.y: 0.38 * legs - thigh - shin, upper_arm.forward: -9, upper_arm.out: 14, forearm.bend: 14, forearm.twist: -50}

get up: {reverses: lie}

fall:
  verb: falls
  posture: lie
  undo: get up
  derived: {flat: 0.115 * depth - hips}
  keys:
  - {at: 0.4, pelvis.rise: -0.03, pelvis.side: 0.03, pelvis.bend: -3, spine.bend: -8, neck.bend: -12, head.bend: -12, head.lean: 10,
     blink: 0.7, right_hand.by: [-0.03, -0.17, 0.36], right_forearm.twist: -60, right_hand.elbow: 55}
  - {at: 0.8, y: 0.19, pelvis.rise: -0.36, pelvis.side: 0, pelvis.bend: -4, pelvis.lean: -8, spine.bend: 18, neck.bend: 14, head.bend: 8,
     blink: 1, left_upper_arm.forward: 30, left_upper_arm.out: 30, right_hand.by: [-0.25, -0.3, 0.1], foot.knee: -8}
  - {at: 1.06, y: 0.43, pelvis.rise: flat + 0.02 * size, pelvis.bend: -44, pelvis.lean: -4, spine.bend: 32, neck.bend: 20, foot.load: 0,
     foot.pitch: -20, upper_arm.forward: 55, upper_arm.out: 45, forearm.bend: 40}
  - {at: 1.22, passing: true, left_foot.z: 0.12, right_foot.z: 0.06}
  - {at: 1.36, y: 0.48, pelvis.rise: flat, pelvis.bend: -89, pelvis.lean: 0, spine.bend: 2, neck.bend: 14, head.lean: 0,
     upper_arm.forward: 22, upper_arm.out: 55, foot.pitch: -50, left_foot.y: 0.4 * legs - thigh - shin, right_foot.y: -0.25}
  - {at: 1.7, spine.bend: 0, neck.bend: 0, head.bend: 0, neck.twist: 22, head.twist: 28, upper_arm.forward: -9,
     left_upper_arm.out: 34, left_forearm.bend: 12, right_upper_arm.out: 72, right_upper_arm.twist: 88, right_forearm.bend: 62,
     forearm.twist: 40, left_foot.pitch: -62, left_foot.x: 0.16, right_foot.knee: 38, right_foot.heading: -25, mouth.open: 0.2}

lie on:
  verb: lies on
  follows: sit
  posture: lie
  undo: sit up
  derived: {flat: seat + 0.115 * depth - hips}
  keys:  # the feet go to the figure's left
  - {at: 0.45, pelvis.bend: -18, pelvis.lean: -6, spine.bend: 14, foot.load: 0, hand.bend: -50,
     right_hand.to: [-0.3, back + 0.05 * size, seat + 0.05 * size]}
  - {at: 1.1, facing: 45, pelvis.bend: -42, pelvis.lean: 0, spine.bend: 26, foot.pitch: -15, left_foot.heading: 53, right_foot.heading: 40,
     foot.z: seat + 0.03, left_foot.x: 0.5, left_foot.y: back - 0.36 * legs, right_foot.x: 0.36, right_foot.y: back - 0.5 * legs,
     right_hand.to: [-0.36, back - 0.02 * size, seat + 0.05 * size]}
  - {at: 1.8, facing: 90, pelvis.rise: flat, pelvis.bend: -58, neck.bend: 12, foot.pitch: -35, left_foot.heading: 96, right_foot.heading: 84,
     foot.z: seat, left_foot.x: 0.72, right_foot.x: 0.72, left_foot.y: back + 0.08 * legs, right_foot.y: back - 0.08 * legs,
     hand.bend: -10, right_hand.to: [-0.14, back - 0.27 * size, seat + 0.05 * size]}
  - {at: 2.6, pelvis.bend: -86, spine.bend: 6, neck.bend: 10, foot.pitch: -58, left_foot.x: thigh + shin + 0.09 * legs,
     right_foot.x: thigh + shin + 0.09 * legs, hand.bend: 10, forearm.twist: 0, hand.elbow: 45, hand.by: [0.06, -0.15, -0.2]}

sit up: {reverses: lie on, posture: sit}
