"""Options for tests that do not need the audit's largest cases, which take most of its time."""

SKIP_MANY = ["--skip", "many-rows,many-queries,many-classes,many-features"]
