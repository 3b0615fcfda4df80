var examples =
[
    [ "denoise.cpp", "denoise_8cpp-example.html", null ]
];