"""The XOLEMAS engine: rules, learners and files, without Qt. Its modules are internal."""
