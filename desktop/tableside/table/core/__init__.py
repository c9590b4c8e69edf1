"""The state of a campaign, its log, and what a game must provide."""
