"""Firefox through WebDriver, kept to this machine."""

from selenium import webdriver

from tests.support.tools import needs


def firefox(preferences):
    """A WebDriver session, to use in `with`. Selenium downloads nothing when it is given both programs."""
    options = webdriver.FirefoxOptions()
    options.binary_location = needs("firefox-esr")
    options.add_argument("-headless")
    loopback_only = {"network.proxy.type": 0, "network.dns.forceResolve": "127.0.0.1"}
    for name, value in (loopback_only | preferences).items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(needs("geckodriver")))
