"""Run claims: one in this process, or many on workers, with a result cache that survives a killed run."""
