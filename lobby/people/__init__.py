"""Who someone is: persons, their devices and player ids, and optional accounts on Django's auth.

A socket plays as a person by presenting a credential: a guest's `Hold`, an account's `Login`, or an agent's `ApiKey`.
Each is a database row. `identity` checks the row at every Hello, and `revocation` polls it while the socket is open. So
code that revokes a credential has nobody to notify.
"""
