"""The REST API through Django's test client."""

from django.test import Client


class Rest:
    def __init__(self, token=None):
        self.client = Client(headers={"Host": "localhost"}, enforce_csrf_checks=True)
        if token:
            self.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"

    @classmethod
    def guest(cls):
        return cls(cls().post("guests").json()["token"])

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query_params=query)

    def post(self, path, body=None, **fields):
        return self.client.post(f"/api/v1/{path}", body or fields, "application/json")

    def patch(self, path, **fields):
        return self.client.patch(f"/api/v1/{path}", fields, "application/json")

    def put(self, path, **fields):
        return self.client.put(f"/api/v1/{path}", fields, "application/json")

    def delete(self, path):
        return self.client.delete(f"/api/v1/{path}")

    def command(self, state, kind="move", **fields):
        fields = {"id": f"r{state['version']}", "after": state["head"], **fields}
        return self.post(f"games/{state['id']}/commands", type=kind, **fields)

    def play(self, state, moves):
        for move in moves:
            if state["status"] != "won":
                state = self.command(state, move=move).json()
        return state


def refusal(response):
    assert response.json()["message"]
    return response.status_code, response.json()["reason"]
