title: Growth of bean seedlings
topics: [least squares, residuals, by hand]
level: basic
text: >
  A biology class records the age and the height of {{ n }} bean seedlings. Two students each draw a line
  through the points by eye.
source: Simulated data
x: {name: age, also: [time], unit: days, range: [2, 12], decimals: 0}
y: {name: height, also: [size], unit: centimeters, range: [3, 24], decimals: 0}
generate: {n: 5, r: [0.85, 0.97]}
given: [table, lines]
round: 2
parts:
  - ask: sse-1
  - ask: sse-2
  - ask: better-line
  - ask: choice
    text: Which distances does the least-squares criterion measure?
    correct: The vertical distances from the points to the line.
    wrong:
      - {text: The horizontal distances from the points to the line., feedback: "The line predicts y, so its errors are measured along the y axis."}
      - {text: The shortest distances from the points to the line., feedback: "The line predicts y, so its errors are measured along the y axis."}
      - {text: The vertical distances from the points to their mean., feedback: Those distances are the same whichever line is drawn.}
    solution: A residual is an error in $y$ at a given $x$, which is a vertical distance.
