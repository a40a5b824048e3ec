"""Optional accounts, on Django's auth.

An account reaches a table with a credential: a browser's `Login`, or an agent's `ApiKey`. Each is a row, and is good
for just as long as the database says so. `identity` asks at every Hello, and `patrol` goes on asking while the socket
is open. So nothing has to announce a revocation, and no way of making one can forget to.
"""
