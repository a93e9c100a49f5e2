"""Usage: convert-entailment-model.py NAME FOLDER

Downloads a RoBERTa classifier's safetensors and writes them as onnx/model.onnx, for tests that
reach a mirror without ONNX files. The graph is spelled out here, which spares installing PyTorch.
It reads one unpadded pair of texts at a time, as Holdpoint does.
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
from huggingface_hub import snapshot_download
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

name, folder = sys.argv[1], Path(sys.argv[2])
wanted = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
snapshot_download(name, allow_patterns=wanted, local_dir=folder)
config = json.loads((folder / "config.json").read_text())
weights = load_file(folder / "model.safetensors")
width, heads = config["hidden_size"], config["num_attention_heads"]
nodes, constants = [], []


def add_node(operator, *inputs, **attributes):
    output = f"node{len(nodes)}"
    nodes.append(helper.make_node(operator, inputs, [output], **attributes))
    return output


def add_constant(value, dtype=np.float32):
    constants.append(numpy_helper.from_array(np.array(value, dtype), f"constant{len(constants)}"))
    return constants[-1].name


def add_linear(source, layer):
    product = add_node("MatMul", source, add_constant(weights[f"{layer}.weight"].T))
    return add_node("Add", product, add_constant(weights[f"{layer}.bias"]))


def add_normalized_sum(left, right, layer):
    scale, bias = (add_constant(weights[f"{layer}.LayerNorm.{part}"]) for part in ("weight", "bias"))
    total = add_node("Add", left, right)
    return add_node("LayerNormalization", total, scale, bias, epsilon=config["layer_norm_eps"])


def add_embeddings():
    layer = "roberta.embeddings"
    words = add_constant(weights[f"{layer}.word_embeddings.weight"])
    # RoBERTa numbers positions from just after its padding token, and has one token type.
    places = weights[f"{layer}.position_embeddings.weight"][config["pad_token_id"] :]
    places = add_constant(places + weights[f"{layer}.token_type_embeddings.weight"][0])
    positions = add_node("CumSum", "attention_mask", add_constant(1, np.int64))
    return add_normalized_sum(
        add_node("Gather", words, "input_ids"), add_node("Gather", places, positions), layer
    )


def add_attention(source, layer):
    def add_heads(part, order):
        shape = add_constant([0, 0, heads, width // heads], np.int64)
        split = add_node("Reshape", add_linear(source, f"{layer}.self.{part}"), shape)
        return add_node("Transpose", split, perm=order)

    scores = add_node("MatMul", add_heads("query", [0, 2, 1, 3]), add_heads("key", [0, 2, 3, 1]))
    shares = add_node("Softmax", add_node("Div", scores, add_constant((width // heads) ** 0.5)))
    mixed = add_node("MatMul", shares, add_heads("value", [0, 2, 1, 3]))
    mixed = add_node("Transpose", mixed, perm=[0, 2, 1, 3])
    mixed = add_node("Reshape", mixed, add_constant([0, 0, width], np.int64))
    return add_normalized_sum(add_linear(mixed, f"{layer}.output.dense"), source, f"{layer}.output")


state = add_embeddings()
for index in range(config["num_hidden_layers"]):
    block = f"roberta.encoder.layer.{index}"
    state = add_attention(state, f"{block}.attention")
    inner = add_node("Gelu", add_linear(state, f"{block}.intermediate.dense"))
    state = add_normalized_sum(add_linear(inner, f"{block}.output.dense"), state, f"{block}.output")
first = add_node("Gather", state, add_constant(0, np.int64), axis=1)
pooled = add_node("Tanh", add_linear(first, "classifier.dense"))
nodes.append(helper.make_node("Identity", [add_linear(pooled, "classifier.out_proj")], ["logits"]))

inputs = [
    helper.make_tensor_value_info(part, TensorProto.INT64, [1, "tokens"])
    for part in ("input_ids", "attention_mask")
]
logits = helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, len(config["id2label"])])
graph = helper.make_graph(nodes, name, inputs, [logits], constants)
(folder / "onnx").mkdir(exist_ok=True)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=9)
onnx.save(model, folder / "onnx" / "model.onnx")
(folder / "model.safetensors").unlink()
