title: Age and weight of puppies
topics: [units, slope, intercept]
level: advanced
text: A veterinarian weighs {{ n }} puppies of one breed. The line below predicts a puppy's weight from its age.
source: Simulated data
x: {name: age, unit: weeks, range: [2, 16], decimals: 0}
y: {name: weight, also: [mass], unit: kilograms, range: [1, 16], decimals: 1}
generate: {n: [15, 25], r: [0.93, 0.98], slope: [0.5, 0.9], intercept: [0.3, 0.9]}
given: [equation]
parts:
  - ask: number
    name: pound_slope
    text: Take 1 kilogram as 2.2 pounds. What is the slope if weight is in pounds and age is in weeks?
    formula: 2.2 * slope
    unit: pounds per week
    mistakes:
      - {formula: slope / 2.2, feedback: "Every weight becomes 2.2 times as large, and so does the slope."}
      - {formula: slope, feedback: "The slope has units, so it changes when they do."}
  - ask: number
    name: pound_intercept
    text: What is the intercept of that line?
    formula: 2.2 * intercept
    unit: pounds
    mistakes:
      - {formula: intercept, feedback: "The intercept is a weight, so it must be converted too."}
  - ask: number
    name: daily_slope
    text: What is the slope if weight is in kilograms and age is in days?
    formula: slope / 7
    unit: kilograms per day
    mistakes:
      - {formula: 7 * slope, feedback: A day brings one seventh of a week's gain.}
  - ask: choice
    text: Which of these stays the same when weight is changed to pounds?
    correct: The correlation of age and weight.
    wrong:
      - {text: The standard deviation of the weights., feedback: A standard deviation has the unit of its variable.}
      - {text: The sum of the squared residuals., feedback: Residuals have the unit of y.}
      - {text: The size of the largest residual., feedback: Residuals have the unit of y.}
    solution: Of these, only $r$ has no unit.
