"""The roles, by faction. The town's are in `police`, `officials`, `medics`, `press` and `nightlife`."""
