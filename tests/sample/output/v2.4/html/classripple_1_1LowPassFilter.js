var classripple_1_1LowPassFilter =
[
    [ "LowPassFilter", "classripple_1_1LowPassFilter.html#a8ec037f97883f81b78e0ba2e3a450811", null ],
    [ "name", "classripple_1_1LowPassFilter.html#a3a582fcbb23c0b9efa962aaed1282581", null ],
    [ "step", "classripple_1_1LowPassFilter.html#a38b6f0f1c18e17cc768808a0b60b465e", null ],
    [ "cutoff_", "classripple_1_1LowPassFilter.html#a681527f9887bdcc209d821e90acf0075", null ],
    [ "last_", "classripple_1_1LowPassFilter.html#a10cc62dacfe8b82af7ce63a44a920ce5", null ]
];