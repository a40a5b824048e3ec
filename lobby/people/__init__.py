"""Optional accounts, on Django's auth.

A socket plays as an account by presenting a credential: a browser's `Login`, or an agent's `ApiKey`. Each is a database
row. `identity` checks the row at every Hello, and `revocation` polls it while the socket is open. So code that revokes
a credential has nobody to notify.
"""
