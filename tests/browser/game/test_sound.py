from tests.browser.accounts import switch

# Only iOS has this state, so the test plays its part on a context that is really stopped.
INTERRUPT_LIKE_IOS = """
  const { get } = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "state");
  Object.defineProperty(AudioContext.prototype, "state", {
    get() {
      window.audio = this;
      return get.call(this).replace("suspended", "interrupted");
    },
  });
"""


def test_sound_comes_back_after_an_interruption(tab):
    tab.page.add_init_script(INTERRUPT_LIKE_IOS)
    switch(tab.open("/deal/1"), "Sound")
    tab.type("1a")
    assert tab.page.evaluate("audio.suspend().then(() => audio.state)") == "interrupted"
    tab.type("2b")
    tab.eventually(lambda: tab.page.evaluate("audio.state"), "running")
