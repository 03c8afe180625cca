title: Statistics

# The rest is optional. Remove the # from a line to change it, unless it is set above.

# timezone: America/New_York
# sections: [Morning, Evening]

# The gradebook. Assignments go by their folders' names, and each has a weight of 1 unless you say.
# weights: {hw1: 1, hw2: 1, exam: 3}
# drop_lowest: 1
# never_drop: [exam]

# Settings here apply to every assignment that does not have its own.
# paper: a4
# notation: a+bx
# late_penalty: {per_day: 0.1, most: 0.5}
# web: {attempts: 3, address: "https://stats.example.edu"}
