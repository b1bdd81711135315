"""Values that every other package shares: levels, outcomes, scenes and messages. They import nothing else of ours."""
