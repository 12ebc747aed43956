"""WebKitGTK's MiniBrowser on a screen of its own. It has no background traffic to turn off."""

import os
import subprocess
from contextlib import contextmanager

from selenium.common import WebDriverException
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.remote.command import Command

from tests.support.processes import stop
from tests.support.programs import require


@contextmanager
def _screen():
    command = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            stop(process)


@contextmanager
def start_webkit(folder):
    program = require("WebKitWebDriver")
    with _screen() as display:
        env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "DISPLAY": display,
        }
        service = WebKitGTKService(program, log_output=str(folder / "webkit.log"), env=env)
        with WebKitGTK(WebKitGTKOptions(), service) as driver:
            yield WebKit(driver)


class WebKit:
    def __init__(self, driver):
        self._driver = driver

    def visit(self, url):
        self._driver.get(url)

    def evaluate(self, expression):
        """The expression must give a string."""
        try:
            return self._driver.execute_script(f"return {expression}")
        except WebDriverException as failure:
            raise RuntimeError(failure.msg) from failure

    def perform(self, source):
        self._driver.execute(Command.W3C_ACTIONS, {"actions": [source]})

    def resize(self, width, height):
        toolbar = self._driver.execute_script("return outerHeight - innerHeight")
        self._driver.set_window_size(width, height + toolbar)

    def screenshot(self):
        return self._driver.get_screenshot_as_png()

    def forget_cookies(self):
        self._driver.delete_all_cookies()
