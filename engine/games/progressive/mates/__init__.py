"""The mate finder: a mate within one series, or a proof that there is none."""
