"""What a student `s` gets by each common mistake. One that the page gives no chance to make raises KeyError."""

from benchmarks.students.arithmetic import OTHER_BASE, POWERS, critical_r, critical_t, critical_z
from benchmarks.students.working import (
    columns,
    flattening,
    has_ties,
    predictor_terms,
    rank_shortcut,
    spread,
    squares,
)

UNCATALOGUED = ""  # a mistake that must lose its credit, though the marker has no name for it


def _only_if(is_possible, value):
    if not is_possible:
        raise KeyError("mistake")
    return value


def _through_ends(s):
    points = list(zip(*columns(s), strict=True))
    (x1, y1), (x2, y2) = min(points), max(points)
    return (y2 - y1) / (x2 - x1), y1 - (y2 - y1) / (x2 - x1) * x1


def _in_other_base(s):
    return s.with_transform(log=OTHER_BASE[s.base])


def _other_column(s):
    return s.spec.alpha if s.spec.tail == "both" else s.spec.alpha / 2


def _z(s):
    return critical_z((1 - s.confidence) / 2)


def _interval_mistakes(centre, error, sign):
    return {
        "z-for-t": lambda s: getattr(s, centre) + sign * _z(s) * getattr(s, error),
        "margin-without-t": lambda s: getattr(s, centre) + sign * getattr(s, error),
    }


def _correction_mistakes(first_term, u, v):
    return {
        "correction-left-out": lambda s: getattr(s, first_term),
        "correction-not-divided": lambda s: (
            getattr(s, first_term) - getattr(s, f"sum_{u}") * getattr(s, f"sum_{v}")
        ),
        "variance-for-sxx": lambda s: spread(s, u, v) / s.n / (s.n - 1),
    }


def _undoing_mistakes(logarithm):
    def still_logged(s):
        return _only_if("y" in s.logged, getattr(s, logarithm))

    return {
        "log-not-undone": still_logged,
        "wrong-base": lambda s: POWERS[OTHER_BASE[s.base]](still_logged(s)),
    }


# For each quantity, the mistakes that can be made in its own step.
MISTAKES = {
    "sum_xy": {"product-of-sums": lambda s: s.sum_x * s.sum_y},
    "sum_x2": {"square-of-sum": lambda s: s.sum_x**2},
    "sum_y2": {"square-of-sum": lambda s: s.sum_y**2},
    "mean_x": {"sums-for-means": lambda s: s.sum_x, "mean-over-n-minus-1": lambda s: s.sum_x / (s.n - 1)},
    "mean_y": {"sums-for-means": lambda s: s.sum_y, "mean-over-n-minus-1": lambda s: s.sum_y / (s.n - 1)},
    "sd_x": {
        "population-sd": lambda s: (s.var_x * (s.n - 1) / s.n).sqrt(),
        "variance-for-sd": lambda s: s.var_x,
    },
    "sd_y": {
        "population-sd": lambda s: (s.var_y * (s.n - 1) / s.n).sqrt(),
        "variance-for-sd": lambda s: s.var_y,
    },
    "r": {"lost-sign": lambda s: -s.r, "r-squared-for-r": lambda s: s.r_squared},
    "r_squared": {"r-for-r-squared": lambda s: s.r},
    "slope": {
        "swapped-xy": lambda s: s.reverse_slope,
        "swapped-coefficients": lambda s: s.intercept,
        "end-points": lambda s: _through_ends(s)[0],
        "r-as-slope": lambda s: s.r,
        "r-squared-as-slope": lambda s: s.r_squared,
        "square-of-sum": lambda s: spread(s, "x", "y") / ((s.n - 1) * s.sum_x**2),
        "n-left-out": lambda s: (s.sum_xy - s.sum_x * s.sum_y) / (s.sum_x2 - s.sum_x**2),
        "slope-upside-down": lambda s: spread(s, "x", "x") / spread(s, "x", "y"),
        "r-left-out": lambda s: s.sd_y / s.sd_x,
        "lost-sign": lambda s: -s.slope,
        "logs-not-taken": lambda s: s.with_transform(transform=None).slope,
        "wrong-base": lambda s: _only_if(s.logged != "xy", _in_other_base(s).slope),
    },
    "intercept": {
        "swapped-xy": lambda s: s.reverse_intercept,
        "swapped-coefficients": lambda s: s.slope,
        "end-points": lambda s: _through_ends(s)[1],
        "lost-sign": lambda s: -s.intercept,
        "intercept-added": lambda s: s.mean_y + s.slope * s.mean_x,
        "swapped-means": lambda s: s.mean_x - s.slope * s.mean_y,
        "sums-for-means": lambda s: s.sum_y - s.slope * s.sum_x,
        "logs-not-taken": lambda s: s.with_transform(transform=None).intercept,
        "wrong-base": lambda s: _in_other_base(s).intercept,
    },
    "prediction": {
        "intercept-left-out": lambda s: _only_if(not s.logged, s.slope * s.at),
        "swapped-coefficients": lambda s: _only_if(not s.logged, s.intercept * s.at + s.slope),
        **_undoing_mistakes("height"),
    },
    "residual": {
        "residual-reversed": lambda s: s.prediction - s.observed,
        "prediction-for-residual": lambda s: s.prediction,
    },
    "reverse_prediction": {"line-backwards": lambda s: (s.at - s.intercept) / s.slope},
    "reverse_slope": {"line-backwards": lambda s: 1 / s.slope},
    "reverse_intercept": {"line-backwards": lambda s: -s.intercept / s.slope},
    "sse": {"residuals-not-squared": lambda s: squares(s, s.slope, s.intercept, abs)},
    "sse_1": {"residuals-not-squared": lambda s: squares(s, s.slope_1, s.intercept_1, abs)},
    "sse_2": {"residuals-not-squared": lambda s: squares(s, s.slope_2, s.intercept_2, abs)},
    "slope_rest": {"outlier-left-in": lambda s: s.unchanged.slope},
    "r_rest": {"outlier-left-in": lambda s: s.unchanged.r},
    "t": {"t-upside-down": lambda s: s.se_slope / s.slope, "lost-sign": lambda s: -s.t},
    "p_value": {
        "one-tail": lambda s: _only_if(s.spec.tail == "both", s.p_value / 2),
        "two-tails": lambda s: _only_if(s.spec.tail != "both", 2 * min(s.p_value, 1 - s.p_value)),
        "wrong-tail": lambda s: _only_if(s.spec.tail != "both", 1 - s.p_value),
    },
    "slope_low": _interval_mistakes("slope", "se_slope", -1),
    "slope_high": _interval_mistakes("slope", "se_slope", 1),
    "prediction_low": _interval_mistakes("prediction", "se_prediction", -1),
    "prediction_high": {"interval-for-mean": lambda s: s.prediction + s.mean_margin},
    "mean_low": _interval_mistakes("prediction", "se_mean", -1),
    "mean_high": {"interval-for-one-case": lambda s: s.prediction + s.prediction_margin},
    "sxx": _correction_mistakes("sum_x2", "x", "x"),
    "sxy": _correction_mistakes("sum_xy", "x", "y"),
    "syy": _correction_mistakes("sum_y2", "y", "y"),
    "spearman": {
        "not-ranked": lambda s: s.r,
        "shortcut-with-ties": lambda s: _only_if(has_ties(s), rank_shortcut(s)),
        "ranked-opposite-ways": lambda s: -s.spearman,
        "not-subtracted-from-1": lambda s: _only_if(not has_ties(s), 1 - s.spearman),
    },
    "decoded_slope": {
        "not-decoded": lambda s: s.slope,
        "decoded-upside-down": lambda s: s.slope * s.x_over / s.y_over,
    },
    "decoded_intercept": {
        "not-decoded": lambda s: s.intercept,
        "shift-of-x-left-out": lambda s: s.y_minus + s.y_over * s.intercept,
    },
    "decoded_r": {UNCATALOGUED: lambda s: s.r * s.y_over / s.x_over},
    "left_height": {UNCATALOGUED: lambda s: s.left_height + 3 * flattening(s)},
    "right_height": {UNCATALOGUED: lambda s: s.right_height - 3 * flattening(s)},
    "leverage": {
        "first-term-left-out": lambda s: (s.at - s.mean_x) ** 2 / s.sxx,
        "variance-in-leverage": lambda s: 1 / s.n + (s.at - s.mean_x) ** 2 / s.var_x,
    },
    "slope_more": {"point-not-added": lambda s: s.unchanged.slope},
    "r_more": {"point-not-added": lambda s: s.unchanged.r},
    "df": {"wrong-df": lambda s: s.n - 1},
    "r_critical": {
        "wrong-df": lambda s: critical_r(s.tail_area, s.n + 2),
        "wrong-column": lambda s: critical_r(_other_column(s), s.n),
    },
    "t_critical": {"wrong-column": lambda s: critical_t(_other_column(s), s.df)},
    "t_star": {
        "z-for-t": _z,
        UNCATALOGUED: lambda s: critical_t(1 - s.confidence, s.df),
    },
    "sst": {UNCATALOGUED: lambda s: s.sum_y2},
    "ssr": {"sse-for-ssr": lambda s: s.sse, "squares-combined-wrongly": lambda s: s.sst + s.sse},
    "mse": {"sse-for-mse": lambda s: s.sse, "wrong-df": lambda s: s.sse / (s.n - 1)},
    "f": {
        "sse-for-mse": lambda s: s.ssr / s.sse,
        "f-upside-down": lambda s: s.mse / s.ssr,
        "wrong-df": lambda s: s.ssr / (s.sse / (s.n - 1)),
    },
    "residual_sd": {UNCATALOGUED: lambda s: (s.sse / (s.n - 1)).sqrt()},
    "se_slope": {UNCATALOGUED: lambda s: s.residual_sd / s.sd_x},
    "multiplier": _undoing_mistakes("intercept"),
    "growth_factor": _undoing_mistakes("slope"),
    "multiple_prediction": {
        "constant-left-out": predictor_terms,
        "errors-for-coefficients": lambda s: s.se_intercept + predictor_terms(s, "se"),
    },
    "adjusted_r_squared": {"not-adjusted": lambda s: s.r_squared},
}
