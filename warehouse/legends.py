"""What the commands say under a table, so that it can be read without the manual."""

ALPHA = {
    "team": """A higher α means that first-half passes go between fewer pairs of outfield players.
Rank by shrunk_alpha, which allows for luck. Teams whose 95% intervals overlap may well be level.""",
    "match": "One half's α is noisy: alpha_low to alpha_high is the 95% interval of alpha_mle.",
    "league": """teams_p_value: below 0.05, the teams differ by more than luck would give.
order_p_value: a separate question. Below 0.05, the order of a match's passes matters too.""",
}
PASSERS = """over_performance: completions beyond expected, per attempt; 0.03 is 3 in a hundred.
A gap of under two standard errors (_se) may be luck. risk: the share expected to fail."""
