"""How a student `s` works out each quantity from what is printed."""

from benchmarks.students.arithmetic import critical_r, critical_t, pearson, ranks, upper_tail


def spread(s, u, v):
    """n times Suv."""
    product = "sum_xy" if u != v else f"sum_{u}2"
    return s.n * getattr(s, product) - getattr(s, f"sum_{u}") * getattr(s, f"sum_{v}")


def corrected_sum(s, u, v):
    if "sum_x" not in s.given and u == v and f"sd_{u}" in s.given:
        return (s.n - 1) * getattr(s, f"sd_{u}") ** 2
    return spread(s, u, v) / s.n


def line_slope(s, u, v):
    if s.method == "sums":
        return spread(s, "x", "y") / spread(s, u, u)
    if s.method == "sxy":
        return s.sxy / getattr(s, f"s{u}{u}")
    if s.method == "covariance":
        return s.covariance / getattr(s, f"var_{u}")
    return s.r * getattr(s, f"sd_{v}") / getattr(s, f"sd_{u}")


def correlation(s):
    if "r_squared" in s.given:
        return s.r_squared.sqrt().copy_sign(s.slope)
    if s.method == "sxy":
        return s.sxy / (s.sxx * s.syy).sqrt()
    return spread(s, "x", "y") / (spread(s, "x", "x") * spread(s, "y", "y")).sqrt()


def explained_share(s):
    if "sst" in s.given:
        return s.ssr / s.sst if s.method in ("sums", "sxy") else 1 - s.sse / s.sst
    return s.r**2


def columns(s):
    if not s.points:
        raise KeyError("points")
    return [list(column) for column in zip(*s.points, strict=True)]


def squares(s, slope, intercept, size=lambda residual: residual**2):
    return sum(size(y - slope * x - intercept) for x, y in zip(*columns(s), strict=True))


def squared_residuals(s):
    if s.method == "sxy" and "slope" not in s.given:
        return s.syy - s.sxy**2 / s.sxx
    return squares(s, s.slope, s.intercept)


def scatter(s):
    if s.method != "summary" and s.points:
        return (s.sse / (s.n - 2)).sqrt()
    return s.sd_y * ((1 - s.r**2) * (s.n - 1) / (s.n - 2)).sqrt()


def slope_error(s):
    return s.residual_sd / (s.sxx.sqrt() if s.method == "sxy" else s.sd_x * (s.n - 1).sqrt())


def leverage(s):
    sxx = (s.n - 1) * s.sd_x**2 if s.method == "summary" else s.sxx
    return 1 / s.n + (s.at - s.mean_x) ** 2 / sxx


def rank_shortcut(s):
    differences = (u - v for u, v in zip(*map(ranks, columns(s)), strict=True))
    return 1 - 6 * sum(d * d for d in differences) / (s.n * (s.n**2 - 1))


def has_ties(s):
    return any(len(set(column)) < len(column) for column in columns(s))


def prediction(s):
    if "y" not in s.logged:
        return s.work_out("height")
    if s.method in ("sums", "summary"):
        return s.undo_log(s.height)
    return s.multiplier * (s.at**s.slope if "x" in s.logged else s.growth_factor**s.at)


def p_value(s):
    if s.spec.tail == "both":
        return 2 * upper_tail(abs(s.t), s.df)
    toward_claim = s.t if s.spec.tail == "greater" else -s.t
    if "p_two_sided" in s.given and s.method != "summary":
        return s.p_two_sided / 2 if toward_claim > 0 else 1 - s.p_two_sided / 2
    return upper_tail(toward_claim, s.df)


def decoded_intercept(s):
    if s.decodes_slope_first:
        return s.y_minus + s.y_over * s.intercept - s.decoded_slope * s.x_minus
    return s.y_minus + s.y_over * (s.intercept - s.slope * s.x_minus / s.x_over)


def predictor_terms(s, column="coefficient"):
    numbers = range(1, int(s.predictor_count) + 1)
    return sum(s.known[f"{column}_{number}"] * s.known[f"at_{number}"] for number in numbers)


def adjusted(s):
    return 1 - (1 - s.r_squared) * (s.n - 1) / (s.n - 1 - s.known.get("predictor_count", 1))


def flattening(s):
    return (s.within / 2).copy_sign(s.drawn_slope)


def multiplier_of_error(s):
    """t*, as printed or as a table gives it."""
    return s.known.get("t_table") or round(s.work_out("t_star"), 3)


WORKING = {
    "mean_x": lambda s: s.sum_x / s.n,
    "mean_y": lambda s: s.sum_y / s.n,
    "sxx": lambda s: corrected_sum(s, "x", "x"),
    "sxy": lambda s: corrected_sum(s, "x", "y"),
    "syy": lambda s: corrected_sum(s, "y", "y"),
    "var_x": lambda s: spread(s, "x", "x") / s.n / (s.n - 1),
    "var_y": lambda s: spread(s, "y", "y") / s.n / (s.n - 1),
    "covariance": lambda s: spread(s, "x", "y") / s.n / (s.n - 1),
    "sd_x": lambda s: s.work_out("var_x").sqrt(),
    "sd_y": lambda s: s.work_out("var_y").sqrt(),
    "r": correlation,
    "r_squared": explained_share,
    "spearman": lambda s: pearson(*map(ranks, columns(s))) if has_ties(s) else rank_shortcut(s),
    "slope": lambda s: line_slope(s, "x", "y"),
    "intercept": lambda s: s.mean_y - s.slope * s.mean_x,
    "decoded_slope": lambda s: s.slope * s.y_over / s.x_over,
    "decoded_intercept": decoded_intercept,
    "decoded_r": lambda s: s.r,
    "height": lambda s: s.intercept + s.slope * s.as_fitted("x", s.at),
    "prediction": prediction,
    "multiplier": lambda s: s.undo_log(s.intercept),
    "growth_factor": lambda s: s.undo_log(s.slope),
    "residual": lambda s: s.observed - s.prediction,
    "leverage": leverage,
    "reverse_slope": lambda s: line_slope(s, "y", "x"),
    "reverse_intercept": lambda s: s.mean_x - s.reverse_slope * s.mean_y,
    "reverse_prediction": lambda s: s.reverse_intercept + s.reverse_slope * s.at,
    "estimate": lambda s: s.drawn_intercept + s.drawn_slope * s.at,
    # A line drawn by eye is a little too flat.
    "left_height": lambda s: s.drawn_intercept + s.drawn_slope * s.left_x + flattening(s),
    "right_height": lambda s: s.drawn_intercept + s.drawn_slope * s.right_x - flattening(s),
    "sse": squared_residuals,
    "sse_1": lambda s: squares(s, s.slope_1, s.intercept_1),
    "sse_2": lambda s: squares(s, s.slope_2, s.intercept_2),
    "sst": lambda s: s.ssr + s.sse if "ssr" in s.given else s.work_out("syy"),
    "ssr": lambda s: s.sst - s.sse,
    "df": lambda s: s.n - 2,
    "mse": lambda s: s.sse / (s.n - 2),
    "f": lambda s: s.ssr / s.mse,
    "residual_sd": scatter,
    "se_slope": slope_error,
    "t": lambda s: s.slope / s.se_slope,
    "p_value": p_value,
    "r_critical": lambda s: critical_r(s.tail_area, s.n),
    "t_critical": lambda s: critical_t(s.tail_area, s.n - 2),
    "t_star": lambda s: critical_t((1 - s.confidence) / 2, s.n - 2),
    "slope_margin": lambda s: multiplier_of_error(s) * s.se_slope,
    "slope_low": lambda s: s.slope - s.slope_margin,
    "slope_high": lambda s: s.slope + s.slope_margin,
    "se_mean": lambda s: s.residual_sd * leverage(s).sqrt(),
    "mean_margin": lambda s: multiplier_of_error(s) * s.se_mean,
    "mean_low": lambda s: s.prediction - s.mean_margin,
    "mean_high": lambda s: s.prediction + s.mean_margin,
    "se_prediction": lambda s: s.residual_sd * (1 + leverage(s)).sqrt(),
    "prediction_margin": lambda s: multiplier_of_error(s) * s.se_prediction,
    "prediction_low": lambda s: s.prediction - s.prediction_margin,
    "prediction_high": lambda s: s.prediction + s.prediction_margin,
    "multiple_prediction": lambda s: s.intercept + predictor_terms(s),
    "adjusted_r_squared": adjusted,
}
