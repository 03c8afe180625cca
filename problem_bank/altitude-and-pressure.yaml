title: Altitude and air pressure
topics: [coded data, Sxx and Sxy, least-squares line, correlation]
level: advanced
source: Simulated data
text: >
  A walker notes the altitude, $h$ meters, and the air pressure, $p$ hectopascals, at {{ n }} points on a
  mountain path, and codes both to make the arithmetic easier.
x: {name: coded altitude, range: [1, 24], decimals: 0, coding: {letter: h, minus: 400, over: 50}}
y: {name: coded pressure, range: [3, 34], decimals: 0, coding: {letter: p, minus: 820, over: 4}}
generate: {n: [8, 10], r: [-0.995, -0.97], slope: [-1.45, -1.25]}
given: [sxy]
round: 4
parts:
  - slope
  - intercept
  - {ask: r, round: 3}
  - decoded-slope
  - {ask: decoded-intercept, round: 1}
  - {ask: decoded-r, round: 3}
