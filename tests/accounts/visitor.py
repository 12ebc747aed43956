"""A browser without scripts, through Django's test client."""

from django.test import Client

PASSWORD = "seven of spades on eight"
NEW_PASSWORD = "red queen on black king"


class Visitor:
    def __init__(self):
        self.client = Client(headers={"Host": "localhost"})
        self.get = self.client.get

    def api(self, path, body=None, method="post"):
        return getattr(self.client, method)(f"/api/v1/{path}", body or {}, "application/json")

    def submit(self, page, **fields):
        return self.client.post(f"/account/{page}", fields)

    def sign_up(self, name="player1", password=PASSWORD, **fields):
        return self.submit("sign-up", username=name, password1=password, **fields)

    def sign_in(self, name="player1", password=PASSWORD, **fields):
        return self.submit("sign-in", login=name, password=password, **fields)

    def deal(self, number=1):
        self.api("session")
        return self.api("games", {"difficulty": "easy", "deal": number}).json()["id"]

    @property
    def is_signed_in(self):
        return self.get("/account/").status_code == 200
