"""Coach mode: the playbook, the situation board, the live game and learning."""
