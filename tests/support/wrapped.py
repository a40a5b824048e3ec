"""The real application behind middleware, such as a host adds for tracing."""

from gofish_site import asgi


async def application(scope, receive, send):
    async def wrapped_receive():
        return await receive()

    async def wrapped_send(message):
        await send(message)

    await asgi.application(dict(scope), wrapped_receive, wrapped_send)


async def with_a_new_scope(scope, receive, send):
    await asgi.application({name: value for name, value in scope.items() if "." not in name}, receive, send)
