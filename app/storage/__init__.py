"""Tables, migrations and the code that reads and writes them."""
