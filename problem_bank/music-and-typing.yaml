title: Music and typing speed
topics: [scatter plot, correlation]
level: basic
variables:
  music: [piano music, jazz, film music, guitar music]
text: >
  In an experiment, each of {{ n }} typists hears {{ music }} at a randomly assigned volume while copying a
  page.
source: Simulated data
x: {name: volume, also: [loudness, music], unit: decibels, range: [30, 75], decimals: 0}
y: {name: typing speed, also: [typing rate], unit: words per minute, range: [38, 78], decimals: 0}
generate: {n: [7, 8], r: [-0.96, 0.96]}
given: [table, grid]
parts:
  - ask: direction
  - ask: r
  - ask: strength
  - ask: choice
    text: What would happen to $r$ if the speeds were given in words per hour?
    correct: It would keep both its size and its sign.
    wrong:
      - {text: It would be 60 times as large as it is now., feedback: "r has no unit, so a change of unit leaves it alone."}
      - {text: It would be one sixtieth of what it is now., feedback: "r has no unit, so a change of unit leaves it alone."}
      - {text: It would move closer to 0 than it is now., feedback: "The points lie just as close to a line in any unit."}
    solution: $r$ is worked out from standardized values, which are the same in any unit.
