var structripple_1_1detail_1_1SampleCounter =
[
    [ "seen", "structripple_1_1detail_1_1SampleCounter.html#a60f0bd35a84eee818b39d54e07813d09", null ]
];