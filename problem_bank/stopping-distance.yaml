title: Speed and stopping distance
topics: [linearity, correlation, scatter plot]
level: standard
text: On a test track, engineers measure the stopping distance of a car at {{ n }} speeds.
source: Simulated data
x: {name: speed, also: [velocity], unit: mph, range: [20, 70], decimals: 0}
y: {name: stopping distance, also: [braking distance], unit: feet, range: [40, 340], decimals: 0}
generate: {n: [20, 24], r: [0.94, 0.97], shape: curved, bend: up}
given: [plot, sums]
parts:
  - ask: r
  - ask: linearity
  - ask: choice
    text: Picture the least-squares line on this plot. Where does it tend to underestimate the stopping distance?
    correct: At both the lowest and the highest speeds.
    wrong:
      - {text: At the speeds in the middle of the range., feedback: "In the middle the points sag below the line, so the line overestimates."}
      - {text: At the highest speeds and nowhere else., feedback: The points are above the line at the lowest speeds too.}
      - {text: At every speed from lowest to highest., feedback: A least-squares line always has points on both sides.}
    solution: The points start above the line, dip below it and end above it. A large $r$ does not rule out a curve.
