"""The challenges of the tour, and what to tell the user at each point of one."""
