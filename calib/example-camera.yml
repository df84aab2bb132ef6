%YAML 1.2
---
image_width: 1280
image_height: 720
camera_matrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 1010., 0., 639.5, 0., 1010., 359.5, 0., 0., 1. ]
distortion_coefficients: !!opencv-matrix
   rows: 1
   cols: 5
   dt: d
   data: [ -0.080000000000000002, 0.029999999999999999, 0., 0., 0. ]
