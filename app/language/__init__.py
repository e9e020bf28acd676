"""Reading a customer's words: language, spelling, names and parts."""
