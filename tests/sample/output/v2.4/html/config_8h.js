var config_8h =
[
    [ "RIPPLE_REQUIRE", "config_8h.html#a686425067f93b65a674b497ef4503bb5", null ],
    [ "RIPPLE_VERSION", "config_8h.html#a318d29864512aa54fd605530d2df2509", null ],
    [ "Hertz", "config_8h.html#aa934e1e3272bf38b2c6a41aeb6a1e06e", null ],
    [ "Sample", "config_8h.html#a0b9f74ec76ed6b5b6b066085d2e6ab38", null ],
    [ "defaultRate", "config_8h.html#a5aa9bda239d8668882edbf798c6d4fb3", null ]
];