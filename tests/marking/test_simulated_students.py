from benchmarks.fairness import simulate


def test_simulated_students_are_marked_fairly():
    tally, faults = simulate(8000, "test")
    assert faults == []
    assert tally["valid", "correct"] == tally["valid", "answers"] > 1000
    assert tally["mistakes", "named"] >= 0.95 * (
        tally["mistakes", "answers"] + tally["judgements", "answers"]
    )
    for guesser, most in (("zeros", 0.1), ("classmate", 0.1), ("inventor", 0.4)):
        assert tally[guesser, "credit"] < most * tally[guesser, "answers"]
