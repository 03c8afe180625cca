# Rscript run.R TASK COUNT EXERCISE
arguments <- commandArgs(trailingOnly = TRUE)
count <- as.integer(arguments[2])
exercise <- arguments[3]
library(exams)
set.seed(1)
options(with_plot = arguments[1] != "draw")
invisible(switch(arguments[1],
  # Like ours, a worksheet to hand out and a separate solution.
  pdf = exams2pdf(exercise, n = count, dir = "peer", template = c("exam", "solution")),
  draw = xexams(exercise, n = count),
  moodle = exams2moodle(exercise, n = count, dir = "peer"),
  stress = stresstest_exercise(exercise, n = count, verbose = FALSE)
))
